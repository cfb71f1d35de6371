package dev.bridle.testkit;

/** A real database server that a JVM's tests share. Its data outlives a stop. */
public interface TestServer {
    /** Returns once the server takes logins. */
    void start();

    void stop();

    default void restart() {
        stop();
        start();
    }
}
