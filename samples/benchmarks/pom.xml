<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.vicinity</groupId>
    <artifactId>vicinity-parent</artifactId>
    <version>0.1.0</version>
    <relativePath>../../pom.xml</relativePath>
  </parent>

  <artifactId>vicinity-benchmarks</artifactId>
  <description>Measures Vicinity against one j3o per cell, and against bare scene nodes.</description>

  <properties>
    <library.phase>none</library.phase>
    <rows/>
  </properties>

  <dependencies>
    <dependency>
      <groupId>dev.vicinity</groupId>
      <artifactId>vicinity-core</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.vicinity</groupId>
      <artifactId>vicinity-ground</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.vicinity</groupId>
      <artifactId>vicinity-living</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.vicinity</groupId>
      <artifactId>vicinity-navigation</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.vicinity</groupId>
      <artifactId>vicinity-inspector</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.vicinity</groupId>
      <artifactId>vicinity-lua</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.vicinity</groupId>
      <artifactId>vicinity-player</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>com.github.stephengold</groupId>
      <artifactId>Minie</artifactId>
    </dependency>
    <dependency>
      <groupId>org.jmonkeyengine</groupId>
      <artifactId>jme3-terrain</artifactId>
      <version>${jme.version}</version>
    </dependency>
    <dependency>
      <groupId>org.jmonkeyengine</groupId>
      <artifactId>jme3-lwjgl3</artifactId>
    </dependency>
    <dependency>
      <groupId>info.picocli</groupId>
      <artifactId>picocli</artifactId>
    </dependency>
    <dependency>
      <groupId>org.recast4j</groupId>
      <artifactId>detour</artifactId>
      <version>${recast.version}</version>
    </dependency>
    <dependency>
      <groupId>dev.vicinity</groupId>
      <artifactId>vicinity-test-postgres</artifactId>
      <version>${project.version}</version>
    </dependency>
  </dependencies>

  <build>
    <resources>
      <resource>
        <directory>../scenes/lua</directory>
        <targetPath>dev/vicinity/benchmarks/probe/samples</targetPath>
        <includes>
          <include>valley.lua</include>
          <include>valley/</include>
        </includes>
      </resource>
    </resources>
    <plugins>
      <plugin>
        <artifactId>maven-surefire-plugin</artifactId>
        <configuration>
          <!-- With assertions the kernel recounts the world after each step, which would be most of what is measured. -->
          <enableAssertions>false</enableAssertions>
          <!-- The probes of memory are written for the default collector. -->
          <argLine>-XX:TieredStopAtLevel=1</argLine>
        </configuration>
      </plugin>
    </plugins>
  </build>

  <profiles>
    <profile>
      <id>benchmark</id>
      <build>
        <plugins>
          <plugin>
            <groupId>org.codehaus.mojo</groupId>
            <artifactId>exec-maven-plugin</artifactId>
            <executions>
              <execution>
                <phase>compile</phase>
                <goals>
                  <goal>exec</goal>
                </goals>
                <configuration>
                  <executable>${java.home}/bin/java</executable>
                  <workingDirectory>${session.executionRootDirectory}</workingDirectory>
                  <commandlineArgs>-classpath %classpath dev.vicinity.benchmarks.Main ${rows}</commandlineArgs>
                </configuration>
              </execution>
            </executions>
          </plugin>
        </plugins>
      </build>
    </profile>
  </profiles>
</project>
