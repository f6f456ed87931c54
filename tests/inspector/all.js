// All of the inspector's tests, in one process so that they share one browser.

import "./model_test.js";
import "./view_test.js";
import "./server_test.js";
import "./replay_test.js";
import "./fault_test.js";
import "./text_test.js";
import "./live_test.js";
