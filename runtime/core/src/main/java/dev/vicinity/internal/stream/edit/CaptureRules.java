package dev.vicinity.internal.stream.edit;

import dev.vicinity.internal.entity.Glob;
import dev.vicinity.internal.entity.LiveEntity;
import dev.vicinity.internal.entity.TreeEncoder;
import dev.vicinity.internal.entity.Types;
import dev.vicinity.internal.stream.cell.ContentBounds;
import dev.vicinity.option.CaptureRule;
import dev.vicinity.record.InputException;
import dev.vicinity.record.Values;
import java.util.List;
import java.util.Objects;
import org.joml.Vector3d;
import org.jspecify.annotations.Nullable;

/** Finds the first of a capture's rules that an entity fits. */
record CaptureRules(List<CaptureRule> rules, Types types, ContentBounds bounds) {
    CaptureRules {
        for (int i = 0; i < rules.size(); i++) {
            CaptureRule rule = rules.get(i);
            try {
                if (rule.component() != null) {
                    types.schema(rule.component());
                }
                if (rule.maxSize() < rule.minSize()) {
                    throw InputException.expected(
                                    "at least the minSize of " + Values.describe(rule.minSize()), rule.maxSize())
                            .in("maxSize");
                }
            } catch (InputException e) {
                throw e.at(i).in("rules");
            }
        }
    }

    @Nullable
    CaptureRule fitting(LiveEntity entity) {
        for (CaptureRule rule : rules) {
            if ((rule.match() == null || new Glob(rule.match()).matches(entity.name()))
                    && (rule.component() == null || entity.fields(rule.component()) != null)
                    && (rule.attribute() == null
                            || !Objects.requireNonNullElse(entity.attributes().get(rule.attribute()), false)
                                    .equals(false))
                    && hasSize(entity, rule)) {
                return rule;
            }
        }
        return null;
    }

    private boolean hasSize(LiveEntity entity, CaptureRule rule) {
        if (rule.minSize() == 0 && rule.maxSize() == Double.POSITIVE_INFINITY) {
            return true;
        }
        Vector3d sides = bounds.of(TreeEncoder.record(entity)).size();
        // A size that was written as 20 must not come out a hair under.
        double size = (float) sides.get(sides.maxComponent());
        return size >= (float) rule.minSize() && size <= (float) rule.maxSize();
    }
}
