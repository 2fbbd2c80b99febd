import{createRequire as __createRequire}from'node:module';const require=__createRequire(import.meta.url);
import{Refusal}from"./chunk-JZOEJ7JV.js";function statedReason(flag,typed){let reason=typed?.replace(/\s+/g," ").trim();if(reason===void 0||!/^(--[a-z-]+)?$/.test(reason))return reason;throw new Refusal(`--${flag} needs a reason, which is recorded: --${flag} "why".`)}export{statedReason};
