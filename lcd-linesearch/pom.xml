<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0"
         xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>io.leancd</groupId>
    <artifactId>lcd-parent</artifactId>
    <version>0.2.0</version>
  </parent>

  <artifactId>lcd-linesearch</artifactId>
  <description>A step-size policy that searches along the direction of each update.</description>

  <properties>
    <!-- It holds only plugins, and no public type. -->
    <maven.javadoc.skip>true</maven.javadoc.skip>
  </properties>

  <dependencies>
    <dependency>
      <groupId>io.leancd</groupId>
      <artifactId>lcd-api</artifactId>
    </dependency>
    <dependency>
      <groupId>io.leancd</groupId>
      <artifactId>lcd-core</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>io.leancd</groupId>
      <artifactId>lcd-core</artifactId>
      <type>test-jar</type>
      <scope>test</scope>
    </dependency>
  </dependencies>
</project>
