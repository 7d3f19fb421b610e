<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0"
         xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>io.leancd</groupId>
    <artifactId>lcd-parent</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>lcd-cli</artifactId>
  <description>The lcd command line.</description>

  <dependencies>
    <dependency>
      <groupId>io.leancd</groupId>
      <artifactId>lcd-core</artifactId>
    </dependency>
    <dependency>
      <groupId>io.leancd</groupId>
      <artifactId>lcd-pdp</artifactId>
    </dependency>
    <dependency>
      <groupId>io.leancd</groupId>
      <artifactId>lcd-datasets</artifactId>
    </dependency>
    <dependency>
      <groupId>info.picocli</groupId>
      <artifactId>picocli</artifactId>
      <version>4.7.7</version>
    </dependency>
    <dependency>
      <groupId>com.fasterxml.jackson.dataformat</groupId>
      <artifactId>jackson-dataformat-yaml</artifactId>
    </dependency>
    <dependency>
      <groupId>io.leancd</groupId>
      <artifactId>lcd-core</artifactId>
      <type>test-jar</type>
      <scope>test</scope>
    </dependency>
  </dependencies>
</project>
