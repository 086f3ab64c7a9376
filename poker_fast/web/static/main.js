// Starts the client.

import { App } from "./app.js";
import { showNotices } from "./notices.js";
import { startSession } from "./session.js";

const app = new App();
showNotices(app);
startSession(app);
