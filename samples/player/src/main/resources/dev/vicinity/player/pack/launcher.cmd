@echo off
rem Starts the game with the Java that comes with it. JAVA_OPTS adds options for that, such as -Xmx2g.
setlocal EnableExtensions DisableDelayedExpansion
if not exist "%~dp0runtime\bin\java.exe" goto notUnpacked

rem With no arguments, as after a double click, no console stays open.
set java="%~dp0runtime\bin\java.exe"
if "%~1"=="" set java=start "" "%~dp0runtime\bin\javaw.exe"
%java% --enable-native-access=ALL-UNNAMED %JAVA_OPTS% "-Dvicinity.game=%~dp0." -cp "%~dp0lib\vicinity.jar" dev.vicinity.player.game.GameMain %*
exit /b %ERRORLEVEL%

:notUnpacked
>&2 echo Unpack the whole zip first, and leave this file in its folder.
pause
exit /b 1
