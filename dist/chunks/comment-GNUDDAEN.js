import{createRequire as __createRequire}from'node:module';const require=__createRequire(import.meta.url);
import{checkComment,clearedComment,hasSomethingToSay}from"./chunk-QYNKMQU5.js";import"./chunk-DDUCL2I2.js";import"./chunk-K4UXV4BF.js";import"./chunk-IXGEFYVN.js";import"./chunk-O2GKGVII.js";import"./chunk-VUEJJUAN.js";export{checkComment,clearedComment,hasSomethingToSay};
