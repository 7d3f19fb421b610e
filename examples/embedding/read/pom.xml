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
  <artifactId>embedding-read</artifactId>

  <properties>
    <run>example.Read ../../data/mnist-10k-images-idx3-ubyte.gz</run>
  </properties>

  <dependencies>
    <dependency>
      <groupId>io.leancd</groupId>
      <artifactId>lcd-datasets</artifactId>
      <version>${lcd.version}</version>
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
