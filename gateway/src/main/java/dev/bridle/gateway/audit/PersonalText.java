package dev.bridle.gateway.audit;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The text of a call that can be personal, kept beside the chain so that it can be erased (A3).
 *
 * @param asked the SQL or the arguments as the caller sent them
 * @param executed the SQL that ran
 * @param parameters its bound values, but never a mask's pads
 * @param reasons why the call was refused or failed, in full, even where the reply says less
 */
public record PersonalText(
        @Nullable String asked, @Nullable String executed, List<String> parameters, List<String> reasons) {
    public static final PersonalText NONE = new PersonalText(null, null, List.of(), List.of());

    public PersonalText {
        parameters = List.copyOf(parameters);
        reasons = List.copyOf(reasons);
    }
}
