package dev.bridle.gateway.read;

import dev.bridle.compiler.access.Treatment;
import dev.bridle.compiler.bind.ResultColumn;
import tools.jackson.databind.node.ObjectNode;

/** A column as replies give it. */
final class ColumnJson {
    private ColumnJson() {}

    static void write(ResultColumn column, ObjectNode into) {
        into.put("name", column.name()).put("type", column.kind().label());
        if (column.treatment().isMask()) {
            into.put("mask", column.treatment() == Treatment.MASK_HASH ? "hash" : "partial");
        }
    }
}
