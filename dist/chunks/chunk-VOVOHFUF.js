import{createRequire as __createRequire}from'node:module';const require=__createRequire(import.meta.url);
var HAS_JOINT=/[a-z\d][A-Z]|[A-Za-z\d]_[A-Za-z\d]/;function identifierGone(path,line,name){return{rule:"identifier-gone",path,line,about:[name],facts:[name]}}export{HAS_JOINT,identifierGone};
