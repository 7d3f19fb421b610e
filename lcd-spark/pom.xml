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

  <artifactId>lcd-spark</artifactId>
  <description>Shares trials, annealing runs and chains among a Spark cluster, and scores DataFrames.</description>

  <properties>
    <spark.version>4.1.4</spark.version>
    <!-- Javadoc would need all of Spark's own libraries. -->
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
    </dependency>
    <dependency>
      <groupId>io.leancd</groupId>
      <artifactId>lcd-datasets</artifactId>
    </dependency>
    <dependency>
      <groupId>io.leancd</groupId>
      <artifactId>lcd-bounds</artifactId>
      <scope>runtime</scope>
    </dependency>
    <dependency>
      <groupId>io.leancd</groupId>
      <artifactId>lcd-pdp</artifactId>
      <scope>runtime</scope>
    </dependency>
    <dependency>
      <groupId>io.leancd</groupId>
      <artifactId>lcd-linesearch</artifactId>
      <scope>runtime</scope>
    </dependency>
    <dependency>
      <groupId>io.leancd</groupId>
      <artifactId>lcd-dbn</artifactId>
      <scope>runtime</scope>
    </dependency>
    <dependency>
      <groupId>com.google.guava</groupId>
      <artifactId>guava</artifactId>
    </dependency>
    <!-- Only what the compiler needs. The tests run on the Spark of SPARK_HOME, as users do. -->
    <dependency>
      <groupId>org.apache.spark</groupId>
      <artifactId>spark-core_2.13</artifactId>
      <version>${spark.version}</version>
      <scope>provided</scope>
      <exclusions><exclusion><groupId>*</groupId><artifactId>*</artifactId></exclusion></exclusions>
    </dependency>
    <dependency>
      <groupId>org.apache.spark</groupId>
      <artifactId>spark-common-utils_2.13</artifactId>
      <version>${spark.version}</version>
      <scope>provided</scope>
      <exclusions><exclusion><groupId>*</groupId><artifactId>*</artifactId></exclusion></exclusions>
    </dependency>
    <dependency>
      <groupId>org.apache.spark</groupId>
      <artifactId>spark-common-utils-java_2.13</artifactId>
      <version>${spark.version}</version>
      <scope>provided</scope>
      <exclusions><exclusion><groupId>*</groupId><artifactId>*</artifactId></exclusion></exclusions>
    </dependency>
    <dependency>
      <groupId>org.apache.spark</groupId>
      <artifactId>spark-launcher_2.13</artifactId>
      <version>${spark.version}</version>
      <scope>provided</scope>
      <exclusions><exclusion><groupId>*</groupId><artifactId>*</artifactId></exclusion></exclusions>
    </dependency>
    <dependency>
      <groupId>org.apache.spark</groupId>
      <artifactId>spark-sql-api_2.13</artifactId>
      <version>${spark.version}</version>
      <scope>provided</scope>
      <exclusions><exclusion><groupId>*</groupId><artifactId>*</artifactId></exclusion></exclusions>
    </dependency>
    <dependency>
      <groupId>org.apache.spark</groupId>
      <artifactId>spark-mllib_2.13</artifactId>
      <version>${spark.version}</version>
      <scope>provided</scope>
      <exclusions><exclusion><groupId>*</groupId><artifactId>*</artifactId></exclusion></exclusions>
    </dependency>
    <dependency>
      <groupId>org.apache.spark</groupId>
      <artifactId>spark-mllib-local_2.13</artifactId>
      <version>${spark.version}</version>
      <scope>provided</scope>
      <exclusions><exclusion><groupId>*</groupId><artifactId>*</artifactId></exclusion></exclusions>
    </dependency>
    <dependency>
      <groupId>org.scala-lang</groupId>
      <artifactId>scala-reflect</artifactId>
      <version>2.13.17</version>
      <scope>provided</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <!-- One jar for the workers, whose libraries do not meet Spark's versions of the same. -->
      <plugin>
        <artifactId>maven-shade-plugin</artifactId>
        <version>3.6.2</version>
        <executions>
          <execution>
            <goals>
              <goal>shade</goal>
            </goals>
            <configuration>
              <outputFile>${project.build.directory}/lcd-spark.jar</outputFile>
              <createDependencyReducedPom>false</createDependencyReducedPom>
              <artifactSet>
                <!-- Spark has these. -->
                <excludes>
                  <exclude>org.slf4j:*</exclude>
                  <exclude>org.apache.commons:*</exclude>
                  <exclude>jakarta.inject:*</exclude>
                  <exclude>com.ning:*</exclude>
                  <exclude>*:lz4-java</exclude>
                </excludes>
              </artifactSet>
              <relocations>
                <relocation>
                  <pattern>com.google</pattern>
                  <shadedPattern>io.leancd.spark.internal.google</shadedPattern>
                </relocation>
                <relocation>
                  <pattern>com.fasterxml</pattern>
                  <shadedPattern>io.leancd.spark.internal.fasterxml</shadedPattern>
                </relocation>
              </relocations>
              <filters>
                <filter>
                  <artifact>*:*</artifact>
                  <excludes>
                    <exclude>**/module-info.class</exclude>
                    <exclude>META-INF/versions/**</exclude>
                  </excludes>
                </filter>
              </filters>
              <transformers>
                <transformer implementation="org.apache.maven.plugins.shade.resource.ServicesResourceTransformer"/>
                <transformer implementation="org.apache.maven.plugins.shade.resource.ManifestResourceTransformer"/>
                <transformer implementation="org.apache.maven.plugins.shade.resource.AppendingTransformer">
                  <resource>META-INF/LICENSE</resource>
                </transformer>
                <transformer implementation="org.apache.maven.plugins.shade.resource.AppendingTransformer">
                  <resource>META-INF/NOTICE</resource>
                </transformer>
              </transformers>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <artifactId>maven-surefire-plugin</artifactId>
        <executions>
          <!-- After the jar is made, since that is what they test. -->
          <execution>
            <id>default-test</id>
            <phase>integration-test</phase>
            <configuration>
              <classesDirectory>${project.build.directory}/lcd-spark.jar</classesDirectory>
              <classpathDependencyScopeExclude>compile+runtime</classpathDependencyScopeExclude>
              <additionalClasspathElements>${env.SPARK_HOME}/jars/*</additionalClasspathElements>
              <useManifestOnlyJar>false</useManifestOnlyJar>
              <argLine>${test.jvm} --add-opens java.base/sun.nio.ch=ALL-UNNAMED --add-opens java.base/java.nio=ALL-UNNAMED --add-opens java.base/java.lang.invoke=ALL-UNNAMED --add-opens java.base/sun.util.calendar=ALL-UNNAMED</argLine>
              <systemPropertyVariables>
                <log4j2.configurationFile>io/leancd/spark/internal/driver/log4j2.properties</log4j2.configurationFile>
              </systemPropertyVariables>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
