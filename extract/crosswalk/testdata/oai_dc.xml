<record xmlns="http://www.openarchives.org/OAI/2.0/" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance">
  <header>
    <identifier>oai:example.org:1</identifier>
    <datestamp>2024-01-02</datestamp>
  </header>
  <metadata>
    <oai_dc:dc xmlns:oai_dc="http://www.openarchives.org/OAI/2.0/oai_dc/" xmlns:dc="http://purl.org/dc/elements/1.1/">
      <dc:title xml:lang="sv">Sork</dc:title>
      <dc:subject/>
      <x:title xmlns:x="urn:x">Not Dublin Core</x:title>
      <dc:date>16 July 1997</dc:date>
      <dc:identifier xsi:type="dcterms:ISBN">91</dc:identifier>
    </oai_dc:dc>
  </metadata>
  <about><dc><title>About the record</title></dc></about>
</record>
