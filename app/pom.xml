<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.bridle</groupId>
    <artifactId>bridle</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>bridle-app</artifactId>
  <description>The doors and the wiring: configuration, MCP, the command line and the demo.</description>

  <dependencies>
    <dependency>
      <groupId>dev.bridle</groupId>
      <artifactId>bridle-gateway</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.bridle</groupId>
      <artifactId>bridle-testkit</artifactId>
      <scope>test</scope>
    </dependency>
  </dependencies>
</project>
