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

  <artifactId>vicinity-simulation</artifactId>
  <description>Seeded games that play all of the runtime's features together. It holds only tests.</description>

  <properties>
    <library.phase>none</library.phase>
    <maven.install.skip>true</maven.install.skip>
  </properties>

  <dependencies>
    <dependency>
      <groupId>dev.vicinity</groupId>
      <artifactId>vicinity-ground</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>dev.vicinity</groupId>
      <artifactId>vicinity-living</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>dev.vicinity</groupId>
      <artifactId>vicinity-navigation</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>dev.vicinity</groupId>
      <artifactId>vicinity-network</artifactId>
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
    <dependency>
      <groupId>org.jmonkeyengine</groupId>
      <artifactId>jme3-lwjgl3</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.recast4j</groupId>
      <artifactId>detour</artifactId>
      <version>${recast.version}</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>dev.vicinity</groupId>
      <artifactId>vicinity-network</artifactId>
      <version>${project.version}</version>
      <type>test-jar</type>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-jar-plugin</artifactId>
        <configuration>
          <skipIfEmpty>true</skipIfEmpty>
        </configuration>
      </plugin>
    </plugins>
  </build>
</project>
