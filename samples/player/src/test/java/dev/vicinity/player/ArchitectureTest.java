package dev.vicinity.player;

import static com.tngtech.archunit.base.DescribedPredicate.describe;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;

import com.tngtech.archunit.core.domain.JavaAccess;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import dev.vicinity.lua.table.ScriptTable;
import java.util.Set;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.luaj.vm2.LuaTable;
import org.luaj.vm2.LuaValue;

@Tag("slow")
class ArchitectureTest {
    private static final Set<String> USING_LUAJ_STORAGE = Set.of("tableOf", "listOf", "sort", "hashset");
    private static final JavaClasses PRODUCT = new ClassFileImporter()
            .withImportOption(new ImportOption.DoNotIncludeTests())
            .importPackages("dev.vicinity");

    @Test
    void packagesFormNoCycle() {
        slices().matching("dev.(**)").should().beFreeOfCycles().check(PRODUCT);
    }

    @Test
    void theRuntimeKnowsNothingOfLua() {
        noClasses()
                .that()
                .resideInAnyPackage(
                        "dev.vicinity",
                        "dev.vicinity.record..",
                        "dev.vicinity.option..",
                        "dev.vicinity.info..",
                        "dev.vicinity.inspector..",
                        "dev.vicinity.internal..")
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage("org.luaj..", "dev.vicinity.lua..")
                .check(PRODUCT);
    }

    @Test
    void everyLuaTableIsAScriptTable() {
        noClasses()
                .that()
                .doNotBelongToAnyOf(ScriptTable.class)
                .should()
                .accessTargetWhere(describe("makes or uses the storage of LuaJ's table", ArchitectureTest::usesStorage))
                .check(PRODUCT);
    }

    private static boolean usesStorage(JavaAccess<?> access) {
        return access.getName().equals("<init>")
                ? access.getTargetOwner().isEquivalentTo(LuaTable.class)
                : access.getTargetOwner().isAssignableTo(LuaValue.class)
                        && USING_LUAJ_STORAGE.contains(access.getName());
    }
}
