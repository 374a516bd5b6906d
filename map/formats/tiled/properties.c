#include "map/formats/tiled/properties.h"

#include "base/text.h"
#include "map/tileset.h"

#define OUTER_NAME_CHARS 100

static void
add_property (GPtrArray **facts, const TmapNode *property, const char *name)
{
  if (tmap_node_find_child (property, TMAP_NODE_PROPERTY) == NULL)
    {
      const char *value = tmap_node_get (property, "value");
      g_autofree char *text = value == NULL ? tmap_node_dup_text (property) : NULL;
      tmap_facts_add (facts, name, "%s", value != NULL ? value : text);
      return;
    }
  g_autofree char *outer = tmap_text_clean (name, OUTER_NAME_CHARS);
  guint position = 0;
  TMAP_NODE_FOREACH (member, property, TMAP_NODE_PROPERTY)
    {
      const char *inner = tmap_node_get (member, "name");
      g_autofree char *path =
          inner != NULL ? g_strconcat (outer, ".", inner, NULL) : g_strdup_printf ("%s[%u]", outer, ++position);
      add_property (facts, member, path);
    }
}

static const char *
get_name (const TmapNode *property)
{
  const char *name = tmap_node_get (property, "name");
  return name != NULL ? name : "";
}

GPtrArray *
tmap_tiled_list_properties (const TmapNode *node, const TmapNode *defaults)
{
  GPtrArray *facts = NULL;
  TMAP_NODE_FOREACH (property, node, TMAP_NODE_PROPERTY)
    add_property (&facts, property, get_name (property));
  if (tmap_node_find_child (defaults, TMAP_NODE_PROPERTY) == NULL)
    return facts;

  g_autoptr (GHashTable) overridden = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  TMAP_NODE_FOREACH (property, node, TMAP_NODE_PROPERTY)
    g_hash_table_add (overridden, g_strdup (get_name (property)));
  TMAP_NODE_FOREACH (property, defaults, TMAP_NODE_PROPERTY)
    if (!g_hash_table_contains (overridden, get_name (property)))
      add_property (&facts, property, get_name (property));
  return facts;
}
