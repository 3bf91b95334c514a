<?xml version="1.0" encoding="UTF-8"?>
<assembly xmlns="http://maven.apache.org/ASSEMBLY/2.2.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
          xsi:schemaLocation="http://maven.apache.org/ASSEMBLY/2.2.0 https://maven.apache.org/xsd/assembly-2.2.0.xsd">
  <id>zip</id>
  <formats>
    <format>zip</format>
  </formats>

  <files>
    <file>
      <source>${project.basedir}/src/zip/bin/vicinity</source>
      <outputDirectory>bin</outputDirectory>
      <lineEnding>lf</lineEnding>
      <fileMode>0755</fileMode>
    </file>
    <file>
      <source>${project.basedir}/src/zip/bin/vicinity.cmd</source>
      <outputDirectory>bin</outputDirectory>
      <lineEnding>crlf</lineEnding>
      <fileMode>0644</fileMode>
    </file>
    <file>
      <source>${project.build.directory}/vicinity.jar</source>
      <outputDirectory>lib</outputDirectory>
      <fileMode>0644</fileMode>
    </file>
  </files>

  <fileSets>
    <!-- The manual, and the sources that it links to. -->
    <fileSet>
      <directory>${project.basedir}/../..</directory>
      <outputDirectory/>
      <includes>
        <include>README.md</include>
        <include>docs/**</include>
        <include>samples/scenes/lua/**</include>
        <include>samples/scenes/src/main/**</include>
      </includes>
      <fileMode>0644</fileMode>
      <directoryMode>0755</directoryMode>
    </fileSet>
    <!-- Kept by hand, since most jars carry no notice, and a POM names neither the copyright nor what its natives are under. -->
    <fileSet>
      <directory>${project.basedir}/src/main/resources/dev/vicinity/player/licenses</directory>
      <outputDirectory>licenses</outputDirectory>
      <fileMode>0644</fileMode>
      <directoryMode>0755</directoryMode>
    </fileSet>
  </fileSets>
</assembly>
