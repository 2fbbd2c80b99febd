#!/usr/bin/env node
import{createRequire as __createRequire}from'node:module';const require=__createRequire(import.meta.url);
import{VERSION}from"./chunks/chunk-EMNGTI2K.js";import"./chunks/chunk-VUEJJUAN.js";import module from"node:module";process.stderr.on("error",()=>{});process.stdout.on("error",({code,message})=>{code!=="EPIPE"&&(process.stderr.write(`The output could not be written (${message}).
`),process.exit(2))});var args=process.argv.slice(2);args.length===1&&args[0]==="--version"?process.stdout.write(`${VERSION}
`):(module.enableCompileCache?.(),process.exitCode=await(await import("./chunks/program-PSBKTRZK.js")).runCli(args));
