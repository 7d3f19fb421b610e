<?xml version="1.0" encoding="UTF-8"?>
<assembly xmlns="http://maven.apache.org/ASSEMBLY/2.2.0">
  <id>wheel</id>
  <formats>
    <format>dir</format>
  </formats>
  <includeBaseDirectory>false</includeBaseDirectory>
  <files>
    <file>
      <source>../../lcd-cli/src/main/bin/jvm.options</source>
    </file>
  </files>
  <dependencySets>
    <!-- Each jar carries its own licence and notices. -->
    <dependencySet>
      <outputDirectory>.</outputDirectory>
    </dependencySet>
  </dependencySets>
</assembly>
