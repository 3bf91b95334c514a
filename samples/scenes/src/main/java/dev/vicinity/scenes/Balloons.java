package dev.vicinity.scenes;

import com.jme3.asset.AssetManager;
import com.jme3.math.Vector3f;
import com.jme3.scene.Geometry;
import com.jme3.scene.Node;
import com.jme3.scene.Spatial;
import com.jme3.scene.shape.Box;
import com.jme3.scene.shape.Sphere;
import dev.vicinity.Vicinity;
import dev.vicinity.option.Filing;
import dev.vicinity.option.LayerSettings;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;

/** Plain jME objects, with materials, user data and a control, that streaming takes over as they are. */
final class Balloons {
    static final String LAYER = "balloons";
    static final int COUNT = 200;

    private static final int[] COLOURS = {0xe03a2f, 0xf2b928, 0x2f6fe0, 0xe86fb4};

    private Balloons() {}

    static void launch(Vicinity world, AssetManager assets) {
        Random random = new Random(2);
        List<Spatial> balloons = new ArrayList<>();
        for (int number = 1; number <= COUNT; number++) {
            Spatial balloon = model(assets, COLOURS[number % COLOURS.length]);
            balloon.setName("balloon_" + number);
            balloon.setLocalTranslation(anywhere(random), random.nextFloat(25, 70), anywhere(random));
            balloon.setUserData("passengers", random.nextInt(1, 5));
            balloon.addControl(new DriftControl(new Vector3f(random.nextFloat(1, 4), 0, random.nextFloat(-2, 2))));
            balloons.add(balloon);
        }
        world.streaming().captureSpatials(balloons, new Filing().layer(LAYER));
        world.streaming().setLayer(LAYER, new LayerSettings().loadRadius(600).unloadRadius(700));
    }

    private static float anywhere(Random random) {
        return random.nextFloat(-Orchard.HALF_WIDTH, Orchard.HALF_WIDTH);
    }

    private static Spatial model(AssetManager assets, int colour) {
        Geometry envelope = new Geometry("envelope", new Sphere(10, 12, 7));
        envelope.setMaterial(OrchardAssets.paint(assets, colour));
        Geometry basket = new Geometry("basket", new Box(1.2f, 1, 1.2f));
        basket.setLocalTranslation(0, -8.5f, 0);
        basket.setMaterial(OrchardAssets.paint(assets, 0x8a6238));
        Node balloon = new Node();
        balloon.attachChild(envelope);
        balloon.attachChild(basket);
        return balloon;
    }
}
