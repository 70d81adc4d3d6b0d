/** The lobby's page: a playbill for each take. In the studio it is also where takes are found, named and deleted. */
import { showLibrary } from "theater/lobby/library.js";
import { showListing } from "theater/lobby/listing.js";
import { inStudio } from "theater/page/studio.js";

// A page that Back brings out of the browser's memory would not have a cut that has been saved since.
addEventListener("pageshow", ({ persisted }) => persisted && location.reload());
if (inStudio) showLibrary();
else showListing();
