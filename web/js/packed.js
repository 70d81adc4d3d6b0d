/** The player's page as one file: play the take that is packed inside it. */
import { packed, packedPicture, takeInfo } from "theater/page/packed_take.js";
import { Show } from "theater/player/show.js";

const show = new Show(takeInfo, { state: "complete" });
for (const message of packed.messages) show.receive(message);
Object.assign(show.timeline, { start: packed.start, end: packed.end });
show.playhead.seek(packed.start);
show.presentation = packed.presentation;
show.followsViews = !packed.view;
show.backstage.open = packed.view === "backstage";
show.music = packed.mp3 ? { mp3: packed.mp3 } : packed.music === "band" ? "band" : "off";
show.open(packedPicture);
