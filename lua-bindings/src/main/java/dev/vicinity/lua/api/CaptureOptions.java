package dev.vicinity.lua.api;

import dev.vicinity.lua.binding.Fields;
import dev.vicinity.lua.binding.Read;
import dev.vicinity.option.CaptureRule;
import dev.vicinity.option.Filing;
import dev.vicinity.record.InputException;
import org.luaj.vm2.LuaValue;

/** Reads the options of {@code streaming.capture}. */
final class CaptureOptions {
    private static final Fields.Shape CAPTURE = new Fields.Shape("option", "layer", "store", "rules");
    private static final Fields.Shape RULE =
            new Fields.Shape("field", "match", "component", "attribute", "minSize", "maxSize", "layer", "ignore");

    private CaptureOptions() {}

    static Filing read(LuaValue value) {
        Fields options = CAPTURE.readOptional(value);
        Filing filing = StreamingOptions.filing(options);
        options.give("rules", rules -> Read.array(rules, "an array of rules", CaptureOptions::rule), filing::rules);
        return filing;
    }

    private static CaptureRule rule(LuaValue value) {
        Fields fields = RULE.read(value);
        String layer = fields.get("layer", Read::text);
        if (fields.get("ignore", Read::flag, false) == (layer != null)) {
            throw new InputException("expected either a layer or ignore = true");
        }
        CaptureRule rule = layer == null ? CaptureRule.ignoring() : CaptureRule.toLayer(layer);
        fields.give("match", Read::text, rule::match)
                .give("component", Read::text, rule::component)
                .give("attribute", Read::text, rule::attribute)
                .give("minSize", Read::number, rule::minSize)
                .give("maxSize", Read::number, rule::maxSize);
        return rule;
    }
}
