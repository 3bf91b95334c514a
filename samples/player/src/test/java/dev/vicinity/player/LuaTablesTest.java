package dev.vicinity.player;

import static com.tngtech.archunit.base.DescribedPredicate.describe;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;

import com.tngtech.archunit.core.domain.JavaAccess;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import dev.vicinity.lua.table.ScriptTable;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.luaj.vm2.LuaTable;
import org.luaj.vm2.LuaValue;

class LuaTablesTest {
    private static final Set<String> USING_LUAJ_STORAGE = Set.of("tableOf", "listOf", "sort", "hashset");

    @Test
    void everyTableIsAScriptTable() {
        noClasses()
                .that()
                .doNotBelongToAnyOf(ScriptTable.class)
                .should()
                .accessTargetWhere(describe("makes or uses the storage of LuaJ's table", LuaTablesTest::usesStorage))
                .check(new ClassFileImporter()
                        .withImportOption(new ImportOption.DoNotIncludeTests())
                        .importPackages("dev.vicinity.lua", "dev.vicinity.player"));
    }

    private static boolean usesStorage(JavaAccess<?> access) {
        return access.getName().equals("<init>")
                ? access.getTargetOwner().isEquivalentTo(LuaTable.class)
                : access.getTargetOwner().isAssignableTo(LuaValue.class) && USING_LUAJ_STORAGE.contains(access.getName());
    }
}
