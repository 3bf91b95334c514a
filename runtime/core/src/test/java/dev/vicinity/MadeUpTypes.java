package dev.vicinity;

import dev.vicinity.internal.component.TypeTraits;
import dev.vicinity.record.Table;
import java.util.function.Consumer;

/** Component types of a module that exists only in these tests. The tests' resources list them as services. */
public final class MadeUpTypes {
    static final String SLAB = "Slab";
    static final String BACKDROP = "Backdrop";

    private MadeUpTypes() {}

    public static final class Slab implements TypeTraits {
        @Override
        public String type() {
            return SLAB;
        }

        @Override
        public boolean hasFootprint() {
            return true;
        }
    }

    public static final class Backdrop implements TypeTraits {
        @Override
        public String type() {
            return BACKDROP;
        }

        @Override
        public boolean keepsGroupStanding() {
            return true;
        }

        @Override
        public void nameArt(Table fields, Consumer<String> material, Consumer<String> file) {
            material.accept((String) fields.get("material"));
            file.accept((String) fields.get("picture"));
        }
    }
}
