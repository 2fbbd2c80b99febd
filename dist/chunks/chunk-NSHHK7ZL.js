import{createRequire as __createRequire}from'node:module';const require=__createRequire(import.meta.url);
function isFailingCi(id){return id==="E1"||id==="E6"}function greenCiCaveat(fired){if(!fired.some(({id})=>isFailingCi(id)))return"No failing CI run is among these signs, so decline if they are what you expect of this project."}export{isFailingCi,greenCiCaveat};
