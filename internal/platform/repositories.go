package platform

var dspace = Profile{
	Name:          "DSpace",
	Generator:     "dspace",
	EndpointPaths: []string{"server/oai/request", "oai/request"},
	SeedOptions: "include=/items/ include=/handle/ include=/bitstream noindex=/browse " +
		"exclude=/search exclude=/discover",
}

var eprints = Profile{
	Name:          "EPrints",
	Generator:     "eprints",
	EndpointPaths: []string{"cgi/oai2"},
	SeedOptions:   "noindex=/view/ exclude=/cgi/",
}

var ojs = Profile{
	Name:          "OJS",
	Generator:     "open journal systems",
	AssetMarkers:  []string{"/lib/pkp/"},
	EndpointPaths: []string{"oai", "index.php/index/oai"},
	SeedOptions:   "exclude=*/login exclude=*/user/ exclude=*/search exclude=*/citationstylelanguage/",
}

var invenio = Profile{
	Name:          "InvenioRDM",
	Generator:     "invenio",
	AssetMarkers:  []string{"invenio-app-rdm"},
	EndpointPaths: []string{"oai2d"},
	SeedOptions:   "include=/records/ exclude=/search exclude=/api/",
}
