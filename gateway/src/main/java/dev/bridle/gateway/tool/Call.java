package dev.bridle.gateway.tool;

import dev.bridle.gateway.engine.Cancellation;
import dev.bridle.gateway.identity.Caller;

/**
 * One authorised call of a tool.
 *
 * @param maxRows the pair's row cap before any table lowers it
 * @param trail where the tool notes what the audit record should hold
 */
public record Call(
        Caller caller, String tool, Arguments arguments, int maxRows, Cancellation cancellation, Trail trail) {}
