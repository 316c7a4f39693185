//! What a kernel's occupancy follows from.

use gfxlens::occupancy::Bound;
use serde::ser::{Serialize, SerializeStruct, Serializer};

use crate::dialect::Dialect;
use crate::program::Argument;

pub(crate) struct Resources<'a>(pub Dialect, pub &'a gfxlens_input::Resources<'a>);

impl Serialize for Resources<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Resources(dialect, own) = *self;
        let limits: Vec<Limit> = own.occupancy.limits.iter().map(|bound| Limit(dialect, bound)).collect();
        let mut object = serializer.serialize_struct("Resources", 1)?;
        object.serialize_field("exact", &own.is_exact)?;
        object.serialize_field("lds", &own.demand.lds_bytes)?;
        object.serialize_field("scratch", &own.usage.scratch_bytes)?;
        object.serialize_field("spilled", &Spilled { vgprs: own.usage.vgpr_spills, sgprs: own.usage.sgpr_spills })?;
        object.serialize_field(dialect.key("workgroup_size", "workgroupSize"), &own.demand.workgroup_size)?;
        object.serialize_field(dialect.key("most_waves", "mostWaves"), &own.occupancy.most)?;
        object.serialize_field("limits", &limits)?;
        object.serialize_field("arguments", &own.arguments.iter().map(Argument::from).collect::<Vec<_>>())?;
        object.serialize_field("remarks", &own.remarks)?;
        object.end()
    }
}

#[derive(serde::Serialize)]
struct Spilled {
    vgprs: Option<u32>,
    sgprs: Option<u32>,
}

struct Limit<'a>(Dialect, &'a Bound);

impl Serialize for Limit<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut object = serializer.serialize_struct("Limit", 3)?;
        object.serialize_field("resource", self.1.resource.name())?;
        object.serialize_field("used", &self.1.used)?;
        object.serialize_field(self.0.key("gains_at", "gainsAt"), &self.1.gains_at)?;
        object.end()
    }
}
