package dev.bridle.bench.compile;

import dev.bridle.compiler.Compiler;
import dev.bridle.compiler.access.Authority;
import dev.bridle.compiler.dialect.Dialect;
import dev.bridle.compiler.schema.Schema;

/** A query, with all that the contenders may prepare before they see it. */
record Sample(String sql, Dialect dialect, Compiler compiler, Schema schema, Authority authority) {}
