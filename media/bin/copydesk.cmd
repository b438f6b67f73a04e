@echo off
rem The command in VS Code's terminals. The extension sets COPYDESK_NODE to the editor's own Node.js.
setlocal
set ELECTRON_RUN_AS_NODE=1
if not exist "%COPYDESK_NODE%" set COPYDESK_NODE=node
"%COPYDESK_NODE%" "%~dp0..\..\dist\copydesk.js" %*
exit /b %errorlevel%
