import{createRequire as __createRequire}from'node:module';const require=__createRequire(import.meta.url);
import{stringWidth}from"./chunk-7I7XZI2B.js";import"./chunk-VUEJJUAN.js";export{stringWidth as default};
