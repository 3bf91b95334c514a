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

  <artifactId>vicinity-ground</artifactId>
  <description>Streamed terrain, and bodies that never fall through it.</description>

  <dependencies>
    <dependency>
      <groupId>dev.vicinity</groupId>
      <artifactId>vicinity-core</artifactId>
    </dependency>
    <!-- Without it terrain is drawn and measured, and nothing collides. -->
    <dependency>
      <groupId>com.github.stephengold</groupId>
      <artifactId>Minie</artifactId>
      <optional>true</optional>
    </dependency>
  </dependencies>
</project>
