@echo off
rem Starts LCD on the Java runtime of JAVA_HOME, else on that of the PATH. JAVA_OPTS is passed to it.
setlocal
set "LCD_JAVA=java"
if defined JAVA_HOME set "LCD_JAVA=%JAVA_HOME%\bin\java.exe"
"%LCD_JAVA%" "@%~dp0..\lib\jvm.options" %JAVA_OPTS% -jar "%~dp0..\lib\lcd-cli.jar" %*
exit /b %ERRORLEVEL%
