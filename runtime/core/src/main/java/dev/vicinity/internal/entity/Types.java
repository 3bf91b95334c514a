package dev.vicinity.internal.entity;

import dev.vicinity.internal.callback.Log;
import dev.vicinity.internal.component.Builtin;
import dev.vicinity.internal.component.ModuleTypes;
import dev.vicinity.internal.component.Schema;
import dev.vicinity.internal.component.TableMemo;
import dev.vicinity.internal.component.Traveller;
import dev.vicinity.internal.component.Versions;
import dev.vicinity.record.EntityRecord;
import dev.vicinity.record.InputException;
import dev.vicinity.record.Table;
import dev.vicinity.record.Transform;
import dev.vicinity.record.Values;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The types of component that a world knows. */
public final class Types {
    private static final Schema NO_FIELDS = Schema.open(Table.EMPTY);

    public final Versions versions = new Versions();
    private final TableMemo<Boolean> checked = new TableMemo<>();
    private final Map<String, Schema> schemas = new HashMap<>(Builtin.SCHEMAS);
    private final Map<String, ScriptType> scripts = new ConcurrentHashMap<>();

    /** Those of the game that a presenter shows. They run no hooks. */
    private final Set<String> presented = ConcurrentHashMap.newKeySet();

    /** Those that came with a module. Games had the names first, so one may still define its own in their place. */
    private final Set<String> offered = new HashSet<>();

    private final Set<String> undefined = new HashSet<>();

    private int replacements;

    Types() {}

    /** Adds a module's type, unless the game has one of that name. */
    public void offer(String name, Schema schema) {
        if (schemas.putIfAbsent(name, schema) == null) {
            offered.add(name);
        }
    }

    /** Takes all that another world knows, for a world that only bakes and so runs no hook. */
    public void copy(Types other) {
        schemas.putAll(other.schemas);
        scripts.putAll(other.scripts);
        presented.addAll(other.presented);
        offered.addAll(other.offered);
        scripts.forEach((name, type) -> versions.define(name, type.version(), schema(name)));
    }

    /** Whether a name still means the module's type. */
    public boolean isOffered(String name) {
        return offered.contains(name);
    }

    /** Whether the game has defined a type of that name. Any thread may ask. */
    public boolean isTheGames(String name) {
        return scripts.containsKey(name) || presented.contains(name);
    }

    /** The traits of the component by which an entity is going somewhere, or null. Any thread may ask. */
    public @Nullable Traveller travellerIn(Table components) {
        for (int i = 0; i < ModuleTypes.TRAVELLERS.size(); i++) {
            Traveller traits = ModuleTypes.TRAVELLERS.get(i);
            if (components.get(traits.type()) instanceof Table fields
                    && !isTheGames(traits.type())
                    && traits.course(fields) != null) {
                return traits;
            }
        }
        return null;
    }

    /** The names of the types that the game has defined. */
    public Set<String> ofTheGame() {
        return Stream.concat(scripts.keySet().stream(), presented.stream()).collect(Collectors.toUnmodifiableSet());
    }

    void definePresented(String name, Schema schema) {
        checkFree(name);
        schemas.put(name, schema);
        replacements += offered.remove(name) ? 1 : 0;
        presented.add(name);
        checked.clear();
    }

    private void checkFree(String name) {
        if (name.isEmpty() || name.startsWith(Builtin.HIDDEN)) {
            throw InputException.expected("a name that is not empty and does not start with \"@\"", name)
                    .in("type");
        }
        if (schemas.containsKey(name) && !isOffered(name)) {
            String why = isTheGames(name) ? " is defined already" : " is built in";
            throw new InputException("the component type " + Values.describe(name) + why);
        }
    }

    void define(ScriptType type, Table defaults) {
        String name = type.name();
        checkFree(name);
        versions.checkInTime(name, type.version());
        try {
            if (defaults.get(Versions.FIELD) != null) {
                throw new InputException("that name is taken by the type's version").in(Versions.FIELD);
            }
            schemas.put(name, Schema.open(defaults));
        } catch (InputException e) {
            throw e.in("fields");
        }
        versions.define(name, type.version(), schema(name));
        replacements += offered.remove(name) ? 1 : 0;
        scripts.put(name, type);
        checked.clear();
    }

    public Schema schema(String type) {
        Schema schema = schemas.get(type);
        if (schema == null) {
            throw InputException.unknown("component type", type, new TreeSet<>(schemas.keySet()));
        }
        return schema;
    }

    /** Checks a record that a game wrote, at every depth. */
    public void check(EntityRecord record) {
        Transform t = record.transform();
        t.withPosition(t.x(), t.y(), t.z()).withScale(t.sx(), t.sy(), t.sz()).withRotation(t.rotation());
        try {
            checkComponents(record.components());
        } catch (InputException e) {
            throw e.in("components");
        }
        try {
            checkAttributes(record.attributes());
        } catch (InputException e) {
            throw e.in("attributes");
        }
        for (int i = 0; i < record.children().size(); i++) {
            try {
                check(record.children().get(i));
            } catch (InputException e) {
                throw e.at(i).in("children");
            }
        }
    }

    public void checkComponents(Table components) {
        if (checked.get(components) != null) {
            return;
        }
        for (int i = 0; i < components.size(); i++) {
            if (!(components.keyAt(i) instanceof String type)) {
                throw InputException.expected("a component type's name as a key", components.keyAt(i));
            }
            if (type.equals(Builtin.PREFAB) || type.equals(Builtin.TARGET)) {
                continue;
            }
            Schema schema = switch (type) {
                case Builtin.ON_GROUND, Builtin.CARRIED, Builtin.DETACHED -> NO_FIELDS;
                case Builtin.KEY -> Builtin.KEY_FIELDS;
                default -> schema(type);
            };
            try {
                if (!(components.valueAt(i) instanceof Table fields)) {
                    throw InputException.expected("a table of fields", components.valueAt(i));
                }
                // A prefab may say the version of its fields.
                schema.check(
                        versions.isCurrent(type, fields) && isTheGames(type)
                                ? fields.with(Versions.FIELD, null)
                                : fields);
            } catch (InputException e) {
                throw e.in(type);
            }
        }
        checked.put(components, true);
    }

    /** Of all that are known, sorted. */
    public List<String> names() {
        return List.copyOf(new TreeSet<>(schemas.keySet()));
    }

    public boolean isKnown(String type) {
        return schemas.containsKey(type);
    }

    /** Null for a type that runs nothing. One that nothing defines can only have come from a file. */
    public @Nullable ScriptType script(String type) {
        if (!isKnown(type) && !type.startsWith(Builtin.HIDDEN) && undefined.add(type)) {
            Log.warn("keeping a component that nothing defines as it is: "
                    + InputException.unknown("component type", type, new TreeSet<>(schemas.keySet()))
                            .getMessage());
        }
        return scripts.get(type);
    }

    /** How many of the modules' types the game has replaced. Rows that were prepared before the last are out of date. */
    public int replacements() {
        return replacements;
    }

    private static void checkAttributes(Table attributes) {
        for (int i = 0; i < attributes.size(); i++) {
            if (!(attributes.keyAt(i) instanceof String name)) {
                throw InputException.expected("an attribute's name as a key", attributes.keyAt(i));
            }
            try {
                Values.of(attributes.valueAt(i));
            } catch (InputException e) {
                throw e.in(name);
            }
        }
    }
}
