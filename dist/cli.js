#!/usr/bin/env node
import{createRequire as __createRequire}from'node:module';const require=__createRequire(import.meta.url);
import{VERSION}from"./chunks/chunk-EMNGTI2K.js";import"./chunks/chunk-PGMZPJCF.js";import module from"node:module";import{setFlagsFromString}from"node:v8";function tuneForShortRun(){process.versions.v8.startsWith("11.")&&setFlagsFromString("--interrupt-budget=1000000 --regexp-tier-up-ticks=0")}process.stderr.on("error",()=>{});process.stdout.on("error",({code,message})=>{code!=="EPIPE"&&(process.stderr.write(`The output could not be written (${message}).
`),process.exit(2))});var args=process.argv.slice(2);if(args.length===1&&args[0]==="--version")process.stdout.write(`${VERSION}
`);else{module.enableCompileCache?.();let{runCli}=await import("./chunks/program-HFS5JHAW.js");tuneForShortRun(),process.exitCode=await runCli(args),process.once("beforeExit",status=>process.exit(status))}
