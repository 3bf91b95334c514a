package dev.vicinity.internal.asset;

import static java.util.Objects.requireNonNull;

import com.jme3.asset.AssetKey;
import com.jme3.asset.AssetManager;
import com.jme3.asset.AssetNotFoundException;
import com.jme3.asset.TextureKey;
import com.jme3.material.MaterialDef;
import com.jme3.texture.Texture;
import com.jme3.texture.TextureProcessor;
import com.jme3.texture.image.ColorSpace;
import dev.vicinity.internal.art.Pixels;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.util.HashSet;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** An asset manager that decodes no texture, and tells of each file that it lacks, where jME's loaders only log that. */
final class WatchedManager implements InvocationHandler {
    private final AssetManager manager;
    private final Consumer<String> onMissing;
    private final Set<String> definitionsSeen = new HashSet<>();

    private WatchedManager(AssetManager manager, Consumer<String> onMissing) {
        this.manager = manager;
        this.onMissing = onMissing;
    }

    static AssetManager of(AssetManager manager, Consumer<String> onMissing) {
        return (AssetManager) Proxy.newProxyInstance(
                AssetManager.class.getClassLoader(),
                new Class<?>[] {AssetManager.class},
                new WatchedManager(manager, onMissing));
    }

    @Override
    public @Nullable Object invoke(Object proxy, Method method, Object @Nullable [] arguments) throws Throwable {
        Object first = arguments == null ? null : arguments[0];
        AssetKey<?> key =
                first instanceof String name ? new AssetKey<>(name) : first instanceof AssetKey<?> k ? k : null;
        boolean loads = method.getName().startsWith("load");
        if (key != null && key.getExtension().equals("j3m")) {
            // A scene holds a copy of each material that it names, and makes do with that. So none is missed.
            if (method.getName().equals("loadMaterial")) {
                // A game would use the file if it is there, so a manager that lists what is used must hear of it.
                manager.locateAsset(key);
                throw new AssetNotFoundException(key.getName());
            }
        } else if (key != null && (loads || method.getName().equals("locateAsset"))) {
            check(key.getName());
            if (loads && key instanceof TextureKey texture) {
                return blank(texture);
            }
        }
        try {
            Object result = method.invoke(manager, arguments);
            if (key != null && result instanceof MaterialDef definition && definitionsSeen.add(key.getName())) {
                checkShaders(definition);
            }
            return result;
        } catch (InvocationTargetException e) {
            throw requireNonNull(e.getCause());
        }
    }

    private void check(String name) {
        if (manager.locateAsset(new AssetKey<>(name)) == null) {
            onMissing.accept(name);
        }
    }

    /** jME reads them only when it first draws. Some of its own are in a library that only their techniques need. */
    private void checkShaders(MaterialDef definition) {
        definition.getTechniqueDefsNames().stream()
                .flatMap(name -> definition.getTechniqueDefs(name).stream())
                .filter(technique -> !technique.isUsingShaderNodes())
                .flatMap(technique -> technique.getShaderProgramNames().values().stream())
                .filter(shader -> !shader.startsWith("Common/"))
                .distinct()
                .sorted()
                .forEach(this::check);
    }

    private static Texture blank(TextureKey key) {
        TextureKey unflipped = (TextureKey) key.clone();
        unflipped.setFlipY(false);
        return (Texture) new TextureProcessor().postProcess(unflipped, Pixels.blank(ColorSpace.sRGB));
    }
}
