package dev.vicinity;

import dev.vicinity.internal.component.Checks;
import dev.vicinity.internal.component.Schema;
import dev.vicinity.internal.component.Traveller;
import dev.vicinity.record.EntityRef;
import dev.vicinity.record.Table;
import java.util.Map;

/** A traveller that only moves while it is away. */
public final class Courier implements Traveller {
    static final String TYPE = "Courier";

    static void install(Vicinity world) {
        world.module(Courier.class, host -> {
            host.addType(
                    TYPE,
                    Schema.typed(
                            Table.of("speed", 10),
                            Map.of("speed", Checks.NOT_NEGATIVE, "to", any -> {}, "lost", Checks.FLAG),
                            fields -> {}));
            return new Courier();
        });
    }

    static Table to(double x, double z, double speed) {
        return Table.of("to", Table.of("x", x, "z", z), "speed", speed);
    }

    @Override
    public String type() {
        return TYPE;
    }

    @Override
    public Course course(Table fields) {
        double speed = fields.get("speed") instanceof Double given ? given : 10;
        return fields.get("to") instanceof Table place
                ? new Course(null, (Double) place.get("x"), Double.NaN, (Double) place.get("z"), speed)
                : fields.get("to") instanceof EntityRef target ? new Course(target, 0, 0, 0, speed) : null;
    }

    @Override
    public Table underWay(Table fields) {
        return fields;
    }

    @Override
    public Table arrived(Table fields) {
        return fields.with("to", null);
    }

    @Override
    public Table lost(Table fields) {
        return arrived(fields).with("lost", true);
    }
}
