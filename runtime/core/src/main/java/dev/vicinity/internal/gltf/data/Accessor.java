package dev.vicinity.internal.gltf.data;

import static java.util.Objects.requireNonNull;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * An array of numbers, checked to lie within its views.
 *
 * @param dense null if it is all zeros, but for what is sparse
 */
public record Accessor(
        int index,
        String type,
        int width,
        Component component,
        boolean normalized,
        int count,
        @Nullable Run dense,
        @Nullable Sparse sparse) {
    private static final Map<String, Integer> WIDTHS =
            Map.of("SCALAR", 1, "VEC2", 2, "VEC3", 3, "VEC4", 4, "MAT2", 4, "MAT3", 9, "MAT4", 16);

    /** Elements of a view, each {@code step} bytes after the last. */
    public record Run(View view, long offset, int count, int elementBytes, int step) {
        static Run read(Json json, List<View> views, int count, int elementBytes) {
            View view = json.get("bufferView").of(views, "buffer view");
            int step = view.stride() == 0 ? elementBytes : view.stride();
            if (step < elementBytes) {
                throw json.damaged("its elements of " + elementBytes + " bytes overlap, as " + view.place()
                        + " has a stride of " + step);
            }
            return new Run(view, view.offsetOf(json, count, elementBytes, step), count, elementBytes, step);
        }
    }

    record Sparse(Component indexType, Run indices, Run values) {}

    public static Accessor read(Json json, List<View> views, long storedBytes) {
        String type = json.get("type")
                .oneOf("SCALAR", "VEC2", "VEC3", "VEC4", "MAT2", "MAT3", "MAT4")
                .intern();
        int width = requireNonNull(WIDTHS.get(type));
        Component component = Component.read(json.get("componentType"));
        int count = (int) json.get("count").whole(Integer.MAX_VALUE);
        int elementBytes = width * component.bytes;
        Accessor accessor = new Accessor(
                json.position(),
                type,
                width,
                component,
                json.get("normalized").flag(),
                count,
                json.get("bufferView").exists() ? Run.read(json, views, count, elementBytes) : null,
                json.get("sparse").exists() ? sparse(json.get("sparse"), views, count, elementBytes) : null);
        Sizes.checkDecoded(accessor.place(), accessor.floatBytes(), storedBytes);
        return accessor;
    }

    private static Sparse sparse(Json json, List<View> views, int most, int elementBytes) {
        int count = (int) json.get("count").whole(most);
        Json indices = json.get("indices");
        Component indexType = Component.read(indices.get("componentType"));
        if (!indexType.isUnsigned()) {
            throw indices.get("componentType").expected("5121, 5123 or 5125");
        }
        return new Sparse(
                indexType,
                Run.read(indices, views, count, indexType.bytes),
                Run.read(json.get("values"), views, count, elementBytes));
    }

    /** The accessor that a member names, which must be of one of some types. */
    public static Accessor named(Json json, List<Accessor> all, String... types) {
        Accessor accessor = json.of(all, "accessor");
        if (!Arrays.asList(types).contains(accessor.type)) {
            throw json.damaged(accessor.place() + " is a " + accessor.type + ", not a " + String.join(" or a ", types));
        }
        return accessor;
    }

    public Accessor counted(int expected, Json user) {
        if (count != expected) {
            throw user.damaged(place() + " has " + count + " elements, not " + expected);
        }
        return this;
    }

    public Accessor unsigned(Json user) {
        if (!component.isUnsigned()) {
            throw user.damaged(place() + " does not hold unsigned whole numbers");
        }
        return this;
    }

    /** For a use whose whole numbers are always fractions, whether or not the exporter said so. */
    public Accessor asFractions() {
        return new Accessor(index, type, width, component, true, count, dense, sparse);
    }

    public boolean hasData() {
        return dense != null || sparse != null;
    }

    public long floatBytes() {
        return (long) count * width * Float.BYTES;
    }

    public String place() {
        return "accessors[" + index + "]";
    }
}
