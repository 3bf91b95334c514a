package dev.vicinity.internal.json;

import static java.util.Objects.requireNonNull;

import com.google.gson.GsonBuilder;
import com.google.gson.JsonObject;
import com.google.gson.JsonPrimitive;
import com.google.gson.stream.JsonToken;
import dev.vicinity.internal.json.value.JsonInput;
import dev.vicinity.internal.json.value.RawUnits;
import dev.vicinity.option.Tuning;
import dev.vicinity.option.Tuning.Knob;
import dev.vicinity.option.Tuning.Scope;
import dev.vicinity.record.InputException;
import dev.vicinity.record.Values;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The format of a tuning file. One written by hand may leave the version out. */
public final class TuningJson {
    private static final int VERSION = 1;

    private final JsonInput in;
    private Tuning tuning = Tuning.EMPTY;

    private TuningJson(JsonInput in) {
        this.in = in;
    }

    public static Tuning read(Path file) {
        List<Tuning> read = new ArrayList<>();
        JsonInput.document(file, in -> read.add(new TuningJson(in).whole()));
        return read.get(0);
    }

    public static String text(Tuning tuning) {
        JsonObject file = new JsonObject();
        file.addProperty("version", VERSION);
        for (Knob knob : tuning.knobs()) {
            JsonObject section = member(file, knob.scope().section());
            JsonObject owner = knob.scope() == Scope.WORLD ? section : member(section, knob.name());
            Double value = tuning.get(knob);
            owner.add(knob.field(), value == null ? new JsonPrimitive(Tuning.INHERIT) : number(value));
        }
        return RawUnits.escape(new GsonBuilder()
                        .setPrettyPrinting()
                        .disableHtmlEscaping()
                        .create()
                        .toJson(file)) + "\n";
    }

    /** A whole number is written with no decimal point. */
    private static JsonPrimitive number(double value) {
        return value % 1 == 0 && Math.abs(value) < Long.MAX_VALUE
                ? new JsonPrimitive((long) value)
                : new JsonPrimitive(value);
    }

    private static JsonObject member(JsonObject parent, String name) {
        return parent.asMap().computeIfAbsent(name, unused -> new JsonObject()).getAsJsonObject();
    }

    private Tuning whole() throws IOException {
        in.fieldsAndNulls("an object", List.of("version", "world", "layers", "sources"), section -> {
            switch (section) {
                case "version" -> checkVersion(in.number());
                case "world" -> numbers(Scope.WORLD, "");
                default ->
                    in.fieldsAndNulls(
                            "an object with an entry for each name",
                            List.of(),
                            name -> numbers(section.equals("layers") ? Scope.LAYER : Scope.SOURCE, name));
            }
        });
        return tuning;
    }

    private static void checkVersion(double version) {
        if (version != VERSION) {
            throw new InputException("this release reads version " + VERSION + ", not " + Values.describe(version));
        }
    }

    private void numbers(Scope scope, String name) throws IOException {
        Map<Knob, Double> numbers = new LinkedHashMap<>();
        Map<Knob, String> places = new HashMap<>();
        in.fieldsAndNulls("an object of numbers", scope.fields(), field -> {
            Knob knob = new Knob(scope, name, field);
            places.put(knob, in.mark());
            if (in.peek() == JsonToken.STRING && knob.canBeHandedBack()) {
                String word = in.text();
                if (!word.equals(Tuning.INHERIT)) {
                    throw InputException.expected("a number or \"" + Tuning.INHERIT + "\"", word);
                }
                tuning = tuning.inheriting(knob);
            } else {
                numbers.put(knob, in.number());
            }
        });
        numbers.forEach((knob, value) -> {
            try {
                tuning = tuning.with(knob, value);
            } catch (InputException e) {
                throw in.blame(requireNonNull(places.get(knob)), e);
            }
        });
    }
}
