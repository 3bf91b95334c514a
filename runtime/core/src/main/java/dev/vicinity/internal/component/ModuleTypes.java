package dev.vicinity.internal.component;

import dev.vicinity.record.Table;
import java.util.Comparator;
import java.util.List;
import java.util.ServiceLoader;
import java.util.function.Predicate;

/** The {@link TypeTraits} of the modules on the class path, listed by trait. With no module, each list is empty. */
public final class ModuleTypes {
    public static final List<TypeTraits> ALL =
            ServiceLoader.load(TypeTraits.class, TypeTraits.class.getClassLoader()).stream()
                    .map(ServiceLoader.Provider::get)
                    .sorted(Comparator.comparing(TypeTraits::type))
                    .toList();

    public static final List<String> KEEPING_GROUP_STANDING = names(TypeTraits::keepsGroupStanding);
    public static final List<String> MAKING_GROUND = names(TypeTraits::makesGround);
    public static final List<String> DEPENDING_ON_AXES = names(TypeTraits::dependsOnAxes);
    public static final List<TypeTraits> WITH_FOOTPRINT = having(TypeTraits::hasFootprint);
    public static final List<TypeTraits> WITH_INPUT =
            having(traits -> !traits.inputFields().isEmpty());
    public static final List<TypeTraits> BODIES =
            having(traits -> !traits.motionFields().isEmpty());

    public static final List<TypeTraits> WITH_PROGRESS =
            having(traits -> !traits.progressFields().isEmpty());

    /** Those that play, as a clip or a sound does. They have the fields "time" and "playing". */
    public static final List<String> PLAYING =
            names(traits -> traits.progressFields().contains("time"));

    public static final List<Traveller> TRAVELLERS = ALL.stream()
            .filter(Traveller.class::isInstance)
            .map(Traveller.class::cast)
            .toList();

    private ModuleTypes() {}

    /** Whether an entity's components include one of some types. It allocates nothing. */
    public static boolean anyIn(Table components, List<String> types) {
        for (int i = 0; i < types.size(); i++) {
            if (components.get(types.get(i)) != null) {
                return true;
            }
        }
        return false;
    }

    private static List<TypeTraits> having(Predicate<TypeTraits> trait) {
        return ALL.stream().filter(trait).toList();
    }

    private static List<String> names(Predicate<TypeTraits> trait) {
        return having(trait).stream().map(TypeTraits::type).toList();
    }
}
