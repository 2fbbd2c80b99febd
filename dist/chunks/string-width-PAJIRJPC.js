import{createRequire as __createRequire}from'node:module';const require=__createRequire(import.meta.url);
import{stringWidth}from"./chunk-LW4BOFCF.js";import"./chunk-PGMZPJCF.js";export{stringWidth as default};
