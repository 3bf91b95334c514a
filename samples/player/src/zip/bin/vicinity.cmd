@echo off
rem Starts Vicinity on Windows. JAVA_HOME chooses the Java, and JAVA_OPTS adds options for it, such as -Xmx2g.
setlocal EnableExtensions DisableDelayedExpansion

rem The jar lies beside the real script, not beside a link to it. dir shows a link's target in brackets.
set "script=%~f0"
set "target="
for /f "tokens=2 delims=[]" %%t in ('dir /a:l "%script%" 2^>nul ^| findstr /c:"<SYMLINK>"') do set "target=%%t"
pushd "%~dp0"
if defined target for %%t in ("%target%") do set "script=%%~ft"
popd
for %%j in ("%script%\..\..\lib\vicinity.jar") do set "jar=%%~fj"
if not exist "%jar%" goto noJar

set "java="
if defined JAVA_HOME goto fromJavaHome
for %%j in (java.exe) do set "java=%%~$PATH:j"
if defined java goto checkVersion
>&2 echo vicinity: no Java was found.
goto advise

:fromJavaHome
set "java=%JAVA_HOME:"=%\bin\java.exe"
if exist "%java%" goto checkVersion
>&2 echo vicinity: JAVA_HOME is set, but there is no "%java%".
goto advise

:checkVersion
"%java%" -version 2>&1 | findstr /r /c:" version .9[^0-9]" /c:" version .1[^0-9]" /c:" version .1[0-6][^0-9]" >nul
if errorlevel 1 goto run
>&2 echo vicinity: "%java%" is too old.

:advise
>&2 echo Install Java 17 or newer, and put it on the PATH or set JAVA_HOME to its folder.
exit /b 1

:noJar
>&2 echo vicinity: there is no "%jar%". Leave this script in the unpacked folder, and put its folder on the PATH.
exit /b 1

:run
"%java%" %JAVA_OPTS% -jar "%jar%" %*
exit /b %ERRORLEVEL%
