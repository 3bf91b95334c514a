package dev.vicinity.internal.asset;

import static java.util.Objects.requireNonNull;

import com.jme3.asset.AssetKey;
import com.jme3.asset.AssetManager;
import dev.vicinity.record.InputException;
import dev.vicinity.record.Values;
import java.util.regex.Pattern;

/** Keeps names that came from a file within the asset manager's roots, whatever locators the game has given it. */
final class AssetNames {
    private static final Pattern SEPARATOR = Pattern.compile("[/\\\\]");

    private AssetNames() {}

    /** Returns a relative name that stays inside its root, and refuses any other. */
    static String inside(String name) {
        boolean leaves = name.isEmpty()
                || name.indexOf(':') == 1
                || SEPARATOR.matcher(name).lookingAt();
        int depth = 0;
        for (String part : SEPARATOR.split(name, -1)) {
            depth += part.equals("..") ? -1 : part.isEmpty() || part.equals(".") ? 0 : 1;
            leaves |= depth < 0;
        }
        if (leaves) {
            throw new InputException(Values.describe(name) + " is not a file of the project");
        }
        return name;
    }

    /** An asset manager that checks every name and key that it is given. */
    static AssetManager confined(AssetManager manager) {
        return (AssetManager) java.lang.reflect.Proxy.newProxyInstance(
                AssetManager.class.getClassLoader(),
                new Class<?>[] {AssetManager.class},
                (proxy, method, arguments) -> {
                    Object first = arguments == null ? null : arguments[0];
                    if (first instanceof String || first instanceof AssetKey) {
                        // jME takes a leading slash as the root of its assets, and games often write one.
                        inside((first instanceof AssetKey<?> key ? key.getName() : first.toString())
                                .replaceFirst("^/", ""));
                    }
                    try {
                        return method.invoke(manager, arguments);
                    } catch (java.lang.reflect.InvocationTargetException e) {
                        throw requireNonNull(e.getCause());
                    }
                });
    }
}
