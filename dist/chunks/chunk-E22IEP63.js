import{createRequire as __createRequire}from'node:module';const require=__createRequire(import.meta.url);
import{int,looseObject,string}from"./chunk-HR7737IJ.js";var open=looseObject,path=string().describe("From the repository root, with `/`."),count=int().nonnegative(),line=int().positive();export{open,path,count,line};
