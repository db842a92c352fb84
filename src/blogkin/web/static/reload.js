// Asks again for a page whose model is still being built.
"use strict";
setTimeout(() => location.reload(), 1500);
