#!/usr/bin/env node
import{createRequire as __createRequire}from'node:module';const require=__createRequire(import.meta.url);
import{VERSION}from"./chunks/chunk-PNE3SM6Y.js";import"./chunks/chunk-VUEJJUAN.js";import module from"node:module";var args=process.argv.slice(2);args.length===1&&args[0]==="--version"?process.stdout.write(`${VERSION}
`):(module.enableCompileCache?.(),process.exitCode=await(await import("./chunks/program-TBRN2CET.js")).runCli(args));
