@echo off
rem Starts LCD on the Java runtime of JAVA_HOME, else on that of the PATH. JAVA_OPTS is passed to it.
setlocal
set "LCD_JAVA=java"
if defined JAVA_HOME set "LCD_JAVA=%JAVA_HOME%\bin\java.exe"
"%LCD_JAVA%" -XX:MaxRAMPercentage=75 -XX:ObjectAlignmentInBytes=64 -Xlog:disable -Xlog:all=warning:stderr -XX:CompileCommand=quiet "-XX:CompileCommand=dontinline,io.leancd.core.internal.kernel.Vector*::*" %JAVA_OPTS% -jar "%~dp0..\lib\lcd-cli.jar" %*
exit /b %ERRORLEVEL%
