<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.bridle</groupId>
    <artifactId>bridle</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>bridle-bench</artifactId>
  <description>Benchmarks and corpus runs. Not shipped.</description>

  <dependencies>
    <dependency>
      <groupId>dev.bridle</groupId>
      <artifactId>bridle-app</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.bridle</groupId>
      <artifactId>bridle-testkit</artifactId>
    </dependency>
  </dependencies>
</project>
