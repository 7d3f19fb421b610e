<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0"
         xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>example</groupId>
    <artifactId>embedding</artifactId>
    <version>1</version>
  </parent>
  <artifactId>embedding-train</artifactId>

  <properties>
    <run>--add-modules jdk.incubator.vector example.Train</run>
  </properties>

  <dependencies>
    <dependency>
      <groupId>io.leancd</groupId>
      <artifactId>lcd-core</artifactId>
      <version>${lcd.version}</version>
    </dependency>
    <!-- Optional: the lean samplers, which give the same bits sooner. -->
    <dependency>
      <groupId>io.leancd</groupId>
      <artifactId>lcd-pdp</artifactId>
      <version>${lcd.version}</version>
      <scope>runtime</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <groupId>org.codehaus.mojo</groupId>
        <artifactId>exec-maven-plugin</artifactId>
      </plugin>
    </plugins>
  </build>
</project>
