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

  <artifactId>vicinity-editor</artifactId>
  <description>The editor of maps, on the public API of the kernel and the widgets of the tuning panel.</description>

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
      <artifactId>vicinity-inspector</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.vicinity</groupId>
      <artifactId>vicinity-navigation</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>dev.vicinity</groupId>
      <artifactId>vicinity-living</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>dev.vicinity</groupId>
      <artifactId>vicinity-core</artifactId>
      <version>${project.version}</version>
      <type>test-jar</type>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>com.github.stephengold</groupId>
      <artifactId>Minie</artifactId>
      <scope>test</scope>
    </dependency>
  </dependencies>
</project>
