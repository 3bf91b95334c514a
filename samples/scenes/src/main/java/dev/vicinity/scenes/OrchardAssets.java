package dev.vicinity.scenes;

import com.jme3.asset.AssetManager;
import com.jme3.material.Material;
import com.jme3.material.Materials;
import com.jme3.math.ColorRGBA;
import com.jme3.scene.Geometry;
import com.jme3.scene.Node;
import com.jme3.scene.Spatial;
import com.jme3.scene.shape.Box;
import com.jme3.scene.shape.Sphere;
import dev.vicinity.AssetResolver;
import org.jspecify.annotations.Nullable;

/** Gives names to a model and a material that the game makes in code, so that records can refer to them. */
final class OrchardAssets implements AssetResolver {
    static final String TREE = "orchard:tree";
    static final String LEAVES = "orchard:leaves";

    private final Material leaves;
    private final Node tree = new Node("tree");

    OrchardAssets(AssetManager assets) {
        leaves = paint(assets, 0x3f7d3a);
        Geometry crown = new Geometry("crown", new Sphere(7, 8, 0.36f));
        crown.setLocalTranslation(0, 0.14f, 0);
        crown.setMaterial(leaves);
        Geometry trunk = new Geometry("trunk", new Box(0.04f, 0.2f, 0.04f));
        trunk.setLocalTranslation(0, -0.3f, 0);
        trunk.setMaterial(paint(assets, 0x6b4a2f));
        tree.attachChild(crown);
        tree.attachChild(trunk);
    }

    @Override
    public @Nullable Spatial model(String name) {
        return name.equals(TREE) ? tree : null;
    }

    @Override
    public @Nullable Material material(String name) {
        return name.equals(LEAVES) ? leaves : null;
    }

    /** A matt material of one colour, given as 0xrrggbb. */
    static Material paint(AssetManager assets, int rgb) {
        ColorRGBA written = new ColorRGBA().fromIntARGB(rgb);
        ColorRGBA colour = new ColorRGBA().setAsSrgb(written.r, written.g, written.b, 1);
        Material material = new Material(assets, Materials.LIGHTING);
        material.setBoolean("UseMaterialColors", true);
        material.setColor("Diffuse", colour);
        material.setColor("Ambient", colour);
        return material;
    }
}
