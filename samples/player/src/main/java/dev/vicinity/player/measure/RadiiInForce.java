package dev.vicinity.player.measure;

import dev.vicinity.Vicinity;
import dev.vicinity.internal.module.RulesInForce;
import dev.vicinity.internal.residency.Band;
import dev.vicinity.internal.residency.LayerRule;
import dev.vicinity.internal.residency.Source;
import dev.vicinity.internal.residency.WorldRule;
import dev.vicinity.option.Radii;
import dev.vicinity.option.Tuning.Knob;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;

/** Every radius of a level as it first came to be in force, those that only follow others included. */
public final class RadiiInForce {
    /** How far one source reaches in one layer. */
    record Reach(String source, String layer, Band content, Band far) {}

    private final Map<String, String> texts = new LinkedHashMap<>();
    private final Set<Reach> reaches = new LinkedHashSet<>();
    private final Set<Map.Entry<String, String>> seen = new LinkedHashSet<>();

    /** Call it whenever sources may have come, since some may be gone by the end. */
    public void look(Vicinity world) {
        RulesInForce rules = LevelView.of(world).rules();
        WorldRule rule = rules.world();
        note(Knob.world("loadRadius"), rule, new Source(0, 0, Radii.NONE, false), LayerRule.DEFAULT);
        for (Map.Entry<String, Source> named : rules.sources()) {
            Source source = named.getValue();
            if (source.traits().excludes()) {
                continue;
            }
            note(Knob.source(named.getKey(), "loadRadius"), rule, source, LayerRule.DEFAULT);
            for (String name : rules.layerNames()) {
                LayerRule layer = rules.layer(name);
                if (!layer.persistent() && source.traits().bearsOn(name) && seen.add(Map.entry(named.getKey(), name))) {
                    Band content = rule.content(source, layer);
                    reaches.add(new Reach(named.getKey(), name, content, rule.far(content)));
                    if (layer.radii().namesAny() || layer.activation().namesAny()) {
                        note(Knob.layer(name, "loadRadius"), rule, source, layer);
                    }
                }
            }
        }
    }

    /** Each pair of radii in words, under what it is called. */
    Map<String, String> texts() {
        return texts;
    }

    Set<Reach> reaches() {
        return reaches;
    }

    static String describe(double inner, double outer) {
        return Units.metres(inner) + " / " + Units.metres(outer);
    }

    private void note(Knob knob, WorldRule rule, Source source, LayerRule layer) {
        String owner = Dial.describe(knob);
        Band content = rule.content(source, layer);
        Band far = rule.far(content);
        Band active = rule.active(source, layer, content);
        texts.putIfAbsent(owner, describe(content.inner(), content.outer()));
        texts.putIfAbsent(owner + ", far field", describe(far.inner(), far.outer()));
        if (active != null) {
            texts.putIfAbsent(owner + ", activation", describe(active.inner(), active.outer()));
        }
        if (layer.minRadius() > 0) {
            texts.putIfAbsent(owner + ", minRadius", Units.metres(layer.minRadius()));
        }
    }
}
