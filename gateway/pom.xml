<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.bridle</groupId>
    <artifactId>bridle</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>bridle-gateway</artifactId>
  <description>One call's way from identity to the audit record.</description>

  <dependencies>
    <dependency>
      <groupId>dev.bridle</groupId>
      <artifactId>bridle-compiler</artifactId>
    </dependency>
    <dependency>
      <groupId>com.styra.opa</groupId>
      <artifactId>opa-java-wasm</artifactId>
      <version>1.0.4</version>
    </dependency>
    <dependency>
      <groupId>com.nimbusds</groupId>
      <artifactId>nimbus-jose-jwt</artifactId>
      <version>10.10</version>
    </dependency>
    <dependency>
      <groupId>com.github.ben-manes.caffeine</groupId>
      <artifactId>caffeine</artifactId>
      <version>3.3.1</version>
    </dependency>
    <dependency>
      <groupId>tools.jackson.core</groupId>
      <artifactId>jackson-databind</artifactId>
    </dependency>
    <dependency>
      <groupId>org.slf4j</groupId>
      <artifactId>slf4j-api</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.bridle</groupId>
      <artifactId>bridle-testkit</artifactId>
      <scope>test</scope>
    </dependency>
  </dependencies>
</project>
