import{createRequire as __createRequire}from'node:module';const require=__createRequire(import.meta.url);
var UsageError=class extends Error{},Refusal=class extends Error{};function messageOf(error){return typeof error=="object"&&error!==null&&"message"in error?String(error.message):String(error)}export{UsageError,Refusal,messageOf};
