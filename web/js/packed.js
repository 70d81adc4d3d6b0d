/** The page as one file, with its take inside it. */
import { house, packed, packedPicture } from "theater/film/package.js";
import { Show } from "theater/player/show.js";

const show = new Show(house, { state: "complete" });
for (const message of packed.messages) show.receive(message);
Object.assign(show.timeline, { start: packed.start, end: packed.end });
show.playhead.seek(packed.start);
show.followsViews = !packed.view;
show.backstage.open = packed.view === "backstage";
show.open(packedPicture);
